# Trains on questions about trains, adapts to a few about plants, and parses some more.
# The corpus in data/demo is synthetic.
NAME := demo
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

SEED ?= 1
COUNT ?= 60
TRAIN_FLAGS ?=
CORPUS := $(DATA)/demo
METHODS := kennardi baseline transfer

all: $(OUT)/scores.tsv $(OUT)/transfer.model
	@echo; echo "Accuracy (%) on new questions about plants, from $(COUNT) synthetic examples:"
	@report --metric exact,tree --rows method --columns metric $(OUT)/scores.stream
	@echo; head -n 5 $(CORPUS)/plants_test.tsv | cut -f 1 | ingest --split test \
	  | decode --model $(OUT)/transfer.model | dump --format text --fields question,prediction
	@echo "Try your own:"
	@echo "  echo 'List the purple plants' | $(patsubst ./%,%,$(BIN))/decode --text --model $(OUT)/transfer.model"

training = train --quiet --seed $(SEED) $1 $(TRAIN_FLAGS)
source = ingest --domain trains $(CORPUS)/trains.tsv | $(call training,--ensemble 2 --epochs 20)
target = ingest --domain plants $(CORPUS)/plants_train.tsv | subsample --first --count $(COUNT)

# The papers' parser and the default one on the plants alone, and the default one after the trains.
kennardi = $(target) | $(call training,--preset kennardi)
baseline = $(target) | $(call training,--ensemble 2)
transfer = $(target) | transfer --from $(OUT)/source.model --shared-tokens --seed $(SEED) | $(call training)
$(patsubst %,$(OUT)/%.model,source $(METHODS)): $(OUT)/%.model: $$(call inputs,$$*) ; $(call run,$*)

scores = $(foreach method,$(METHODS),ingest --test $(CORPUS)/plants_test.tsv \
  | decode --model $(OUT)/$(method).model | score \
  | $(call labelled,target=plants method=$(method) fraction=$(COUNT) seed=$(SEED));) true
$(OUT)/scores.stream: $$(call inputs,scores) ; $(call run,scores)
