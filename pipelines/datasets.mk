# Rebuilds un-anonymised GeoQuery and ATIS from their sources, checks them against the files that
# Kennardi et al. 2019 released, and prints their Table 2.
NAME := datasets
SCORE_FIELDS := target,method,fraction,seed,split,metric,value,correct,total
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk
include $(PIPELINES)/kennardi/data.mk

REBUILT := geo_unanon geo_query atis_unanon
release.geo_unanon := GEO_EXP
release.geo_query := GEO_EXP_QUERY
release.atis_unanon := ATIS_EXP
# In 8 of the released ATIS lines, a bracket is glued to the word before it.
known.atis_unanon := 8

all: $(OUT)/table2.txt $(REBUILT:%=$(OUT)/%.check) $(OUT)/scores.tsv $(OUT)/report.html ## the sets and Table 2
	@cat $(filter-out %.tsv %.html,$^)

lines := dump --format tsv --fields split,question,form
check = $(PIPELINES)/kennardi/same_examples.sh $* $(or $(known.$*),0) <($(lines) $(SETS)/$*.stream) \
  <($(call released,$(release.$*),train dev test) | $(lines))
$(REBUILT:%=$(OUT)/%.check): $(OUT)/%.check: $$(call inputs,check) ; $(call run,check)

scores = $(foreach set,$(SET_NAMES),split-query --check $(SETS)/$(set).stream \
  | $(call labelled,target=$(set));) true
$(OUT)/scores.stream: $$(call inputs,scores) ; $(call run,scores)

table2 = pick --kind score --match metric=examples $(OUT)/scores.stream | report --columns split
$(OUT)/table2.txt: $$(call inputs,table2) ; $(call run,table2)

report_page = $(table2) --format html --title 'Table 2: examples in each split'
