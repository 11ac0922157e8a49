# Overnight as Li et al. 2020 split it, a stream for each domain.

OVERNIGHT := $(RESULTS)/datasets/overnight
OVERNIGHT_DOMAINS := basketball blocks calendar housing publications recipes restaurants socialnetwork

damp_domain = ingest --domain $* $(DAMP_DATA)/$*.json \
  | rewrite --field form,sketch --rules $(DATA)/rules/overnight_spelling.tsv
# DAMP's release lacks this one.
socialnetwork = ingest --domain $* $(OVERNIGHT_DATA)/$*_train.tsv | subsample --fraction 0.8 --first
overnight_domain = $(if $(filter socialnetwork,$*),$(socialnetwork),$(damp_domain))
$(OVERNIGHT_DOMAINS:%=$(OVERNIGHT)/%.stream): $(OVERNIGHT)/%.stream: $$(call inputs,overnight_domain)
	$(call run,overnight_domain)

# $(call overnight_task,DOMAIN): the first 10% of its training set, its dev and test sets, and the
# training sets of the other seven.
overnight_task = cat <(subsample --fraction 0.1 --first $(OVERNIGHT)/$1.stream) \
  <(pick --split train $(patsubst %,$(OVERNIGHT)/%.stream,$(filter-out $1,$(OVERNIGHT_DOMAINS)))) \
  | vocab --vectors $(GLOVE)
