# One network of the default parser, less one part at a time. No test example is used: the 10% sets
# are scored on the rest of their training sets, and the query splits on their dev sets.
NAME := ablation
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk
include $(PIPELINES)/kennardi/data.mk

TARGETS ?= geo_anon_10 geo_unanon_10 geo_query sql_query
METHODS ?= full no_reranking no_recombining no_packing no_linking
SEEDS ?= 1 2 3
TRAIN_FLAGS ?=

flags.no_reranking := --rerank 0
flags.no_recombining := --recombine 0
flags.no_packing := --packing no
flags.no_linking := --linking no

all: $(OUT)/scores.tsv
	@report --metric tree --rows method --columns target --over seed,fraction $(OUT)/scores.stream

tenth = $(read) --domain geo $(KENNARDI_DATA)/$1_10/train.txt
tenth_and_rest = $(tenth); pick --split train $(SETS)/$2.stream | pick --invert --in <($(tenth)) | pick --set split=dev
data.geo_anon_10 = $(call tenth_and_rest,GEO,geo_anon)
data.geo_unanon_10 = $(call tenth_and_rest,GEO_EXP,geo_unanon)
data.geo_query = pick --split train,dev $(SETS)/geo_query.stream
data.sql_query = $(read) --divide-by query $(TEXT2SQL_DATA)/geography.json | pick --split train,dev
$(TARGETS:%=$(OUT)/%/data.stream): $(OUT)/%/data.stream: $$(call inputs,data.$$*) ; $(call run,data.$*)

RUNS := $(foreach t,$(TARGETS),$(foreach m,$(METHODS),$(SEEDS:%=$(OUT)/$t/$m/%)))
own_data = $(OUT)/$(call part,1)/data.stream
model = pick --split train $(own_data) \
  | train --quiet --ensemble 1 --seed $(call part,3) $(flags.$(call part,2)) $(TRAIN_FLAGS)
$(RUNS:=.model): $(OUT)/%.model: $$(call inputs,model) ; $(call run,model)

# The ensemble is the full models of all the seeds.
ENSEMBLES := $(if $(filter full,$(METHODS)),$(TARGETS:%=$(OUT)/%/ensemble/all))
models = $(if $(filter %/all,$*),$(SEEDS:%=$(OUT)/$(call part,1)/full/%.model),$(OUT)/$*.model)
scored = decode --split dev $(addprefix --model ,$(models)) $(own_data) | score --split dev \
  | $(call labelled,target=$(call part,1) method=$(call part,2) seed=$(call part,3) fraction=$(if $(findstring _10/,$*),10,100))
SCORES := $(addsuffix .scores,$(ENSEMBLES) $(RUNS))
$(SCORES): $(OUT)/%.scores: $$(call inputs,scored) ; $(call run,scored)

scores = cat $(SCORES)
$(OUT)/scores.stream: $$(call inputs,scores) ; $(call run,scores)
