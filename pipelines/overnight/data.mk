# Overnight as Li et al. 2020 split it, a stream for each domain.

OVERNIGHT := $(RESULTS)/datasets/overnight
OVERNIGHT_TARGETS := recipes publications calendar housing
OVERNIGHT_DOMAINS := basketball blocks calendar housing publications recipes restaurants socialnetwork

damp_domain = ingest --domain $* $(DAMP_DATA)/$*.json \
  | rewrite --field form,sketch --rules $(DATA)/rules/overnight_spelling.tsv
# DAMP's release lacks this one.
most = ingest --domain $* $(OVERNIGHT_DATA)/$*_train.tsv | subsample --fraction 0.8 --first
socialnetwork = ingest --domain $* --train $(OVERNIGHT_DATA)/$*_train.tsv --test $(OVERNIGHT_DATA)/$*_test.tsv \
  | pick --set split=dev --split train | pick --split dev --in <($(most)) --set split=train
overnight_domain = $(if $(filter socialnetwork,$*),$(socialnetwork),$(damp_domain))
$(OVERNIGHT_DOMAINS:%=$(OVERNIGHT)/%.stream): $(OVERNIGHT)/%.stream: $$(call inputs,overnight_domain)
	$(call run,overnight_domain)

# $(call overnight_sources,DOMAIN): the training sets of the other seven.
overnight_sources = pick --split train $(patsubst %,$(OVERNIGHT)/%.stream,$(filter-out $1,$(OVERNIGHT_DOMAINS)))

# $(call overnight_task,DOMAIN,FRACTION): the start of its training set, its dev and test sets, and
# the sources.
overnight_task = cat <(subsample --fraction $2 --first $(OVERNIGHT)/$1.stream) \
  <($(call overnight_sources,$1)) $(data_stage) | vocab --vectors $(GLOVE)

# A stage that keeps the scores, and adds their mean wherever all four targets have run.
with_overnight_mean = dump | jq -sc --arg names '$(OVERNIGHT_TARGETS)' -f $(PIPELINES)/overnight/mean.jq | ingest
