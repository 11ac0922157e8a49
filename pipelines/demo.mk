# Trains on questions about trains, adapts to a few about plants, and parses some more.
# The corpus in data/demo is synthetic.
NAME := demo
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

SEED ?= 1
TRAIN_FLAGS ?=
CORPUS := $(DATA)/demo
training = train --preset kennardi --quiet --seed $(SEED) $1 $(TRAIN_FLAGS)

all: $(OUT)/scores.tsv $(OUT)/transfer.model
	@echo; echo "Accuracy (%) on new questions about plants, from a synthetic corpus:"
	@report --metric exact,tree --rows method --columns metric $(OUT)/scores.stream
	@echo; head -n 5 $(CORPUS)/plants_test.tsv | cut -f 1 | ingest --split test \
	  | decode --model $(OUT)/transfer.model | dump --format text --fields question,prediction
	@echo "Try your own: echo 'list the blue plants' | $(patsubst ./%,%,$(BIN))/decode --text --model $(OUT)/transfer.model"

source = ingest --domain trains $(CORPUS)/trains.tsv | $(call training,--epochs 30)
$(OUT)/source.model: $$(call inputs,source) ; $(call run,source)

target = ingest --domain plants $(CORPUS)/plants_train.tsv
baseline = $(target) | $(call training)
transfer = $(target) | transfer --from $(OUT)/source.model --shared-tokens --seed $(SEED) | $(call training)
$(OUT)/baseline.model $(OUT)/transfer.model: $(OUT)/%.model: $$(call inputs,$$*) ; $(call run,$*)

scores = $(foreach method,baseline transfer,ingest --test $(CORPUS)/plants_test.tsv \
  | decode --model $(OUT)/$(method).model | score | pick --kind score | pick --kind score \
  --set target=plants --set method=$(method) --set fraction=100 --set seed=$(SEED);) true
$(OUT)/scores.stream: $$(call inputs,scores) ; $(call run,scores)
