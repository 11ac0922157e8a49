# A parser for your own files: give TRAIN=pairs.tsv.
# Without TEST it cross-validates. Whether SOURCE helps is always decided by cross-validation.
NAME := adapt
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

TRAIN ?=## your pairs (required)
TEST ?=## pairs to measure on
SOURCE ?=## pairs from other domains
LEXICON ?=## entities, as for anonymise --lexicon
VECTORS ?=## word vectors, as for vocab --vectors
FOLDS ?= 1 2 3 4 5## the fifths to hold out in turn
FRACTIONS ?= 25 50 100## points of the learning curve, in percent
SEED ?= 1## for all the training
TRAIN_FLAGS ?=## more options for train

# File names reach the recipes through the environment, so that any name is safe. Steps depend on
# the files' checksums.
FILES := TRAIN TEST SOURCE LEXICON VECTORS
$(foreach name,$(FILES),$(eval export $(name)_FILE := $$(if $$(filter command,$$(origin $(name))),$$(value $(name)))))
unexport $(FILES)
ifeq ($(TRAIN_FILE)$(filter help,$(MAKECMDGOALS)),)
$(error give your question and form pairs as TRAIN=FILE)
endif
$(FILES:%=$(OUT)/.%.sum): $(OUT)/.%.sum: FORCE
	@mkdir -p $(@D)
	@sum=$$(cksum <"$$$*_FILE"); [[ -f $@ && $$(<$@) == "$$sum" ]] || echo "$$sum" >$@
file_of = "$$$1_FILE"
after = : $(OUT)/.$1.sum;

METHODS := alone $(if $(SOURCE_FILE),with_source)
PARTS := $(if $(TEST_FILE),test,$(FOLDS))

all: $(addprefix $(OUT)/,model scores.tsv curve.svg errors.txt summary.txt report.html) ## the model, and its accuracy
	@cat $(OUT)/summary.txt
	@echo; echo "In $(OUT)/ are the model, and report.html with the learning curve and the mistakes."

train_data = $(call after,TRAIN) ingest --domain target --train $(call file_of,TRAIN)
test_data = $(call after,TEST) ingest --domain target --test $(call file_of,TEST)
source_data = $(call after,SOURCE) ingest -- $(call file_of,SOURCE) | pick --split train \
  | pick --domain target --set domain=source $(data_stage)
$(addprefix $(OUT)/,train.stream test.stream source.stream): $(OUT)/%.stream: $$(call inputs,$$*_data)
	$(call run,$*_data)

# $(call learn,METHOD,COMMAND): trains on the stream of target examples that COMMAND writes.
learn = $(if $(LEXICON_FILE),$(call after,LEXICON)) $(if $(VECTORS_FILE),$(call after,VECTORS)) \
  $2 $(if $(LEXICON_FILE),| anonymise --lexicon $(call file_of,LEXICON)) \
  $(if $(filter with_source,$1),| cat - $(OUT)/source.stream) \
  $(if $(VECTORS_FILE),| vocab --vectors $(call file_of,VECTORS)) \
  | train --quiet --checkpoint $@.checkpoint --target target --seed $(SEED) $(TRAIN_FLAGS)

# A user's stage sees train and test together, and in cross-validation only once a fold is cut.
both = cat $(OUT)/train.stream $(if $(TEST_FILE),$(OUT)/test.stream)
whole = $(call learn,$*,$(if $(data_stage),$(both) $(data_stage) | pick --split train,cat $(OUT)/train.stream))
$(METHODS:%=$(OUT)/%.model): $(OUT)/%.model: $$(call inputs,whole) ; $(call run,whole)

# A run is METHOD/FRACTION/PART, where PART is a fold or the test set.
held_out = $(if $(filter test,$(call part,3)),$(both), \
  subsample --fold $(call part,3) --seed $(SEED) $(OUT)/train.stream)
trained = $(call learn,$(call part,1),$(held_out) | subsample --fraction $(call part,2)e-2 --seed $(SEED) $(data_stage))
parsed = $(if $(filter %/100/test,$*),$(both) $(data_stage) | pick --split test | cat $(OUT)/$(call part,1).model -,$(trained)) \
  | decode | anonymise --reverse $(prediction_stage) | pick --kind example --split test
runs = $(foreach each,$3,$(OUT)/runs/$1/$2/$(each).stream)
RUNS := $(sort $(foreach m,$(METHODS),$(foreach f,$(FRACTIONS) 100,$(call runs,$m,$f,test $(FOLDS)))))
$(RUNS): $(OUT)/runs/%.stream: $$(call inputs,parsed) ; $(call run,parsed)

scores = $(foreach m,$(METHODS),$(foreach f,$(FRACTIONS),score $(call runs,$m,$f,$(PARTS)) \
  | $(call labelled,target=target method=$m fraction=$f seed=$(SEED));)) true
$(OUT)/scores.stream: $$(call inputs,scores) ; $(call run,scores)

curve = report --metric tree --x fraction --columns method --format svg \
  --title 'Accuracy against the percentage of the training examples' $(OUT)/scores.stream
$(OUT)/curve.svg: $$(call inputs,curve) ; $(call run,curve)

# The first word is the better method.
compared = score --against <(cat $(call runs,alone,100,$(FOLDS))) $(call runs,with_source,100,$(FOLDS)) \
  | dump --format tsv --kind score --fields metric,value,wins,losses,p \
  | awk -f $(PIPELINES)/source_verdict.awk
verdict = $(if $(SOURCE_FILE),$(compared),echo alone)
$(OUT)/verdict.txt: $$(call inputs,verdict) ; $(call run,verdict)

# $(call chosen,ALONE,WITH_SOURCE): writes the files of the better method.
chosen = if grep -q ^alone $(OUT)/verdict.txt; then cat $1; $(if $(SOURCE_FILE),else cat $2;) fi
best_model = $(call chosen,$(OUT)/alone.model,$(OUT)/with_source.model)
$(OUT)/model: $$(call inputs,best_model) ; $(call run,best_model)

best_scored = $(call chosen,$(call runs,alone,100,$(PARTS)),$(call runs,with_source,100,$(PARTS))) | score --coverage
errors = $(best_scored) | pick --has tree --invert | dump --format text --fields id,question,form,prediction,confidence
$(OUT)/errors.txt: $$(call inputs,errors) ; $(call run,errors)

report_page = $(best_scored) | pick --kind example | report --format html --metric tree --x fraction \
  --columns method --title 'Accuracy (%) by the percentage of the training examples' - $(OUT)/scores.stream

summary = echo "Accuracy (%) $(if $(TEST_FILE),on the test set,in cross-validation), by the percentage of the training examples:"; \
  report --metric tree --rows fraction --columns method $(OUT)/scores.stream; \
  echo; echo "With all of them, when only the most confident answers are given:"; \
  $(best_scored) | report --metric tree_answered; tail -n +2 $(OUT)/verdict.txt
$(OUT)/summary.txt: $$(call inputs,summary) ; $(call run,summary)
