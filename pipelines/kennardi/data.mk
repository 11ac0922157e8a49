# The five data sets of Kennardi et al. 2019, as streams.

SETS := $(RESULTS)/datasets

# --quiet, because the published forms are known to have unbalanced brackets.
read := ingest --quiet
released = $(read) $(foreach split,$2,--$(split) $(KENNARDI_DATA)/$1/$(split).txt)
geography := $(KENNARDI_DATA)/GEO_EXP/geography-logic.json

# Anonymised and stemmed by Dong and Lapata, and taken as released.
geo_anon = $(call released,GEO,train test) --domain geo
atis_anon = $(call released,ATIS,train dev test) --domain atis

# The release moved the dev sentences that have variables into train.
geo_unanon = $(read) --domain geo $(geography) | pick --split dev --has variables --set split=train
geo_query = $(read) --domain geo --divide-by query $(geography)

# The source has no splits, so they come from the release.
atis_unanon = $(read) --domain atis $(TEXT2SQL_DATA)/non-sql-data/atis-logic.txt \
  | rewrite --rules $(DATA)/rules/untyped_lambda.tsv \
  | pick --in <($(call released,ATIS_EXP,test)) --set split=test \
  | pick --split train --in <($(call released,ATIS_EXP,dev)) --set split=dev

SET_NAMES := atis_anon atis_unanon geo_anon geo_unanon geo_query
$(SET_NAMES:%=$(SETS)/%.stream): $(SETS)/%.stream: $$(call inputs,$$*) ; $(call run,$*)
