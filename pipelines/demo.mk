# Trains on questions about trains, adapts to a few about plants, and parses some more.
# The corpus in data/demo is synthetic.
NAME := demo
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

SEED ?= 1## for all the training
COUNT ?= 60## training examples about plants
TRAIN_FLAGS ?=## more options for train
CORPUS := $(DATA)/demo
METHODS := kennardi baseline transfer

all: $(OUT)/scores.tsv $(OUT)/transfer.model $(OUT)/report.html ## the scores, a model, and report.html
	@echo; echo "Accuracy (%) on new questions about plants, from $(COUNT) synthetic examples:"
	@report --metric exact,tree --rows method --columns metric $(OUT)/scores.stream
	@echo; head -n 5 $(CORPUS)/plants_test.tsv | cut -f 1 | ingest --split test \
	  | decode --model $(OUT)/transfer.model | dump --format text --fields question,prediction
	@echo "The errors are in $(OUT)/report.html. Try your own:"
	@echo "  echo 'List the purple plants' | $(if $(IN_CHECKOUT),$(patsubst ./%,%,$(BIN))/,sempipe )decode --text --model $(OUT)/transfer.model"

training = train --quiet --seed $(SEED) $1 $(TRAIN_FLAGS)
source = ingest --domain trains $(CORPUS)/trains.tsv $(data_stage) | $(call training,--ensemble 2 --epochs 20)
plants = ingest --domain plants --train $(CORPUS)/plants_train.tsv --test $(CORPUS)/plants_test.tsv \
  | subsample --first --count $(COUNT) $(data_stage)
$(OUT)/plants.stream: $$(call inputs,plants) ; $(call run,plants)
target = pick --split train $(OUT)/plants.stream

# The papers' parser and the default one on the plants alone, and the default one after the trains.
kennardi = $(target) | $(call training,--preset kennardi)
baseline = $(target) | $(call training,--ensemble 2)
transfer = $(target) | transfer --from $(OUT)/source.model --shared-tokens --seed $(SEED) | $(call training)
$(patsubst %,$(OUT)/%.model,source $(METHODS)): $(OUT)/%.model: $$(call inputs,$$*) ; $(call run,$*)

scored = pick --split test $(OUT)/plants.stream | decode --model $(OUT)/$*.model \
  $(prediction_stage) | score
$(METHODS:%=$(OUT)/%.stream): $(OUT)/%.stream: $$(call inputs,scored) ; $(call run,scored)

scores = $(foreach method,$(METHODS),cat $(OUT)/$(method).stream \
  | $(call labelled,target=plants method=$(method) fraction=$(COUNT) seed=$(SEED));) true
$(OUT)/scores.stream: $$(call inputs,scores) ; $(call run,scores)

report_page = pick --kind example $(OUT)/transfer.stream | report --format html --metric exact,tree --rows method \
  --columns metric --title 'Accuracy (%) on plants, and the errors of transfer' - $(OUT)/scores.stream
