# One network of the default parser, less one part at a time. No test example is used: the 10% sets
# are scored on the rest of their training sets, and the query splits on their dev sets.
NAME := ablation
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk
include $(PIPELINES)/kennardi/data.mk

TARGETS ?= geo_anon_10 geo_unanon_10 geo_query sql_query## the data sets
METHODS ?= full no_reranking no_recombining no_packing no_linking## what to leave out
SEEDS ?= 1 2 3## a run for each
TRAIN_FLAGS ?=## more options for train

flags.no_reranking := --rerank 0
flags.no_recombining := --recombine 0
flags.no_packing := --packing no
flags.no_linking := --linking no

shown := --metric tree --rows method --columns target --over seed,fraction
all: $(OUT)/scores.tsv $(OUT)/report.html ## the table, and report.html
	@report $(shown) $(OUT)/scores.stream

tenth = $(read) --domain geo $(KENNARDI_DATA)/$1_10/train.txt
tenth_and_rest = $(tenth); pick --split train $(SETS)/$2.stream | pick --invert --in <($(tenth)) | pick --set split=dev
data.geo_anon_10 = $(call tenth_and_rest,GEO,geo_anon)
data.geo_unanon_10 = $(call tenth_and_rest,GEO_EXP,geo_unanon)
data.geo_query = pick --split train,dev $(SETS)/geo_query.stream
data.sql_query = $(read) --divide-by query $(TEXT2SQL_DATA)/geography.json | pick --split train,dev
data = { $(data.$*); } $(data_stage)
$(TARGETS:%=$(OUT)/%/data.stream): $(OUT)/%/data.stream: $$(call inputs,data) ; $(call run,data)

RUNS := $(foreach t,$(TARGETS),$(foreach m,$(METHODS),$(SEEDS:%=$(OUT)/$t/$m/%)))
own_data = $(OUT)/$(call part,1)/data.stream
model = pick --split train $(own_data) \
  | train --quiet --ensemble 1 --seed $(call part,3) $(flags.$(call part,2)) $(TRAIN_FLAGS)
$(RUNS:=.model): $(OUT)/%.model: $$(call inputs,model) ; $(call run,model)

# The ensemble is the full models of all the seeds.
ENSEMBLES := $(if $(filter full,$(METHODS)),$(TARGETS:%=$(OUT)/%/ensemble/all))
models = $(if $(filter %/all,$*),$(SEEDS:%=$(OUT)/$(call part,1)/full/%.model),$(OUT)/$*.model)
scored = decode --split dev $(addprefix --model ,$(models)) $(own_data) $(prediction_stage) | score --split dev \
  | $(call labelled,target=$(call part,1) method=$(call part,2) seed=$(call part,3) fraction=$(if $(findstring _10/,$*),10,100))
SCORES := $(addsuffix .scores,$(ENSEMBLES) $(RUNS))
$(SCORES): $(OUT)/%.scores: $$(call inputs,scored) ; $(call run,scored)

scores = cat $(SCORES)
$(OUT)/scores.stream: $$(call inputs,scores) ; $(call run,scores)

first := $(OUT)/$(firstword $(TARGETS))
report_page = decode --split dev --model $(first)/$(firstword $(METHODS))/$(firstword $(SEEDS)).model $(first)/data.stream \
  $(prediction_stage) | score --split dev | pick --kind example | report $(shown) --format html \
  --title 'Accuracy (%) on development data, and errors on $(firstword $(TARGETS))' - $(OUT)/scores.stream
