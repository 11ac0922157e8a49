# The default parser, with default flags, on every public data set.
NAME := best
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk
include $(PIPELINES)/kennardi/data.mk
include $(PIPELINES)/overnight/data.mk

ALL_TARGETS := geo_anon_10 geo_unanon_10 geo_anon geo_unanon geo_query atis_anon sql_question sql_query $(OVERNIGHT_TARGETS)
TARGETS ?= $(ALL_TARGETS)## the data sets
SEEDS ?= 1 2 3## a run for each
TRAIN_FLAGS ?=## more options for train

$(call only_among,TARGETS,$(ALL_TARGETS))

all: $(addprefix $(OUT)/,scores.tsv table.txt table.md report.html) ## the table, and report.html
	@echo "Test accuracy (%), mean and standard deviation over seeds $(SEEDS):"
	@cat $(OUT)/table.txt

tenth = $(read) --domain geo $(KENNARDI_DATA)/$1_10/train.txt; pick --split test $(SETS)/$2.stream
data.geo_anon_10 = $(call tenth,GEO,geo_anon)
data.geo_unanon_10 = $(call tenth,GEO_EXP,geo_unanon)
data.sql_question = $(read) $(TEXT2SQL_DATA)/geography.json
data.sql_query = $(read) --divide-by query $(TEXT2SQL_DATA)/geography.json
data = $(if $(filter $(OVERNIGHT_TARGETS),$*),$(call overnight_task,$*,0.1), \
  { $(or $(data.$*),cat $(SETS)/$*.stream); } $(data_stage))
$(TARGETS:%=$(OUT)/%/data.stream): $(OUT)/%/data.stream: $$(call inputs,data) ; $(call run,data)

RUNS := $(foreach seed,$(SEEDS),$(TARGETS:%=$(OUT)/%/$(seed)))
parsed = train --quiet --checkpoint $@.checkpoint --seed $(call part,2) $(TRAIN_FLAGS) $(@D)/data.stream \
  | decode $(prediction_stage) | pick --kind example,provenance
$(RUNS:=.stream): $(OUT)/%.stream: $$(call inputs,parsed) ; $(call run,parsed)

database = $(if $(filter sql_%,$*),--db $(TEXT2SQL_DATA)/geography-db.added-in-2020.sqlite)
percent = $(if $(filter %_10 $(OVERNIGHT_TARGETS),$(call part,1)),10,100)
scored = score $(database) $(OUT)/$*.stream \
  | $(call labelled,target=$(call part,1) method=adapt fraction=$(percent) seed=$(call part,2))
$(RUNS:=.scores): $(OUT)/%.scores: $$(call inputs,scored) ; $(call run,scored)

scores = cat $(RUNS:=.scores)
$(OUT)/scores.stream: $$(call inputs,scores) ; $(call run,scores)

published = awk -f $(PIPELINES)/published.awk $(DATA)/published/best.tsv | ingest \
  | pick --kind score --match 'target=^($(subst $(space),|,$(TARGETS)))$$'
shown = --metric exact,tree,execution --rows target --columns metric --over seed,fraction
table = cat $(OUT)/scores.stream | $(with_overnight_mean) | report $(shown) --format $(if $(filter md,$*),markdown,text)
$(OUT)/table.txt $(OUT)/table.md: $(OUT)/table.%: $$(call inputs,table) ; $(call run,table)

report_page = { cat $(OUT)/scores.stream | $(with_overnight_mean); $(published); \
  score $(OUT)/$(firstword $(TARGETS))/$(firstword $(SEEDS)).stream | pick --kind example; } \
  | report $(shown) --columns method --format html --title 'Test accuracy (%), and errors on $(firstword $(TARGETS))'
