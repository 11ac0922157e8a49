# The experiments of Kennardi et al. 2019, for each of TARGETS. A run lives in
# out/TARGET/FRACTION/SEED/, and a source model in out/sources/.
include $(PIPELINES)/kennardi/data.mk

FRACTIONS ?= 10 20 30 40 50 60 70 80 90 100## of the training set, in percent
SEEDS ?= 1## a run for each
METHODS ?= baseline equal_epochs transfer## equal_epochs is the baseline, trained as long as transfer
SOURCE_EPOCHS ?= 15## on ATIS
BASELINE_EPOCHS ?= $(if $(filter geo_anon,$(target)),90,120)## 90 on anonymised data, or else 120
TRANSFER_EPOCHS ?= $(if $(filter geo_anon,$(target)),150,180)## 150 on anonymised data, or else 180
TRAIN_FLAGS ?=## more options for train
TRANSFER_FLAGS ?=## more options for transfer
DECODE_FLAGS ?=## more options for decode

$(call only_among,METHODS,baseline equal_epochs transfer)

fractions_of = $(if $(filter geo_query_clean,$1),$(filter 100,$(FRACTIONS)),$(FRACTIONS))
RUNS := $(foreach t,$(TARGETS),$(foreach f,$(call fractions_of,$t),$(SEEDS:%=$(RESULTS)/$t/$f/%)))
target = $(call part,1)
fraction = $(call part,2)
seed = $(call part,3)

training = train --preset kennardi --quiet --checkpoint $@.checkpoint $(TRAIN_FLAGS)

SOURCES := $(foreach set,atis_anon atis_unanon,$(SEEDS:%=$(RESULTS)/sources/$(set)/%.model))
source_model = pick --split train $(SETS)/$(call part,1).stream $(data_stage) \
  | $(training) --epochs $(SOURCE_EPOCHS) --seed $(call part,2)
$(SOURCES): $(RESULTS)/sources/%.model: $$(call inputs,source_model) ; $(call run,source_model)

# The paper's own subsets, where it has them. GEO_50 has a line that GEO lacks, so the anonymised
# ones are read as they are.
whole = $(SETS)/$(target).stream
subset = $(read) --domain geo $(KENNARDI_DATA)/$1_$(fraction)/train.txt
subset.geo_anon = $(call subset,GEO)
subset.geo_unanon = pick --split train --in <($(call subset,GEO_EXP)) $(whole)
subset.geo_query = pick --split train --in <($(call subset,GEO_EXP_Query)) $(whole)
thinned = $(if $(filter 10 20 30 40 50 60 70 80 90,$(fraction)), \
  $(subset.$(target)); pick --split test $(whole), \
  subsample --fraction $(fraction)e-2 --seed $(seed) $(whole))
# Each seed gets its own clean split, in the released one's proportions.
clean = split-query --ratio 543,148,186 --seed $(seed) $(SETS)/geo_query.stream
data = { $(if $(filter geo_query_clean,$(target)),$(clean),$(thinned)); } $(data_stage)
$(RUNS:=/data.stream): $(RESULTS)/%/data.stream: $$(call inputs,data) ; $(call run,data)

parse = --seed $(seed) | decode $(DECODE_FLAGS) $(prediction_stage) | pick --kind example,provenance

baseline = $(training) --epochs $(BASELINE_EPOCHS) $(@D)/data.stream $(parse); \
  mv $@.checkpoint $(@D)/baseline_end.checkpoint
$(RUNS:=/baseline.stream): $(RESULTS)/%/baseline.stream: $$(call inputs,baseline)
	$(call run,baseline)

# Going on from the baseline's last epoch gives the same bytes as starting again.
equal_epochs = if [[ -f $(@D)/baseline_end.checkpoint ]]; then \
  mv $(@D)/baseline_end.checkpoint $@.checkpoint; fi; \
  $(training) --epochs $(TRANSFER_EPOCHS) $(@D)/data.stream $(parse)
$(RUNS:=/equal_epochs.stream): $(RESULTS)/%/equal_epochs.stream: $$(call inputs,equal_epochs) \
  | $(RESULTS)/%/baseline.stream
	$(call run,equal_epochs)

source = $(RESULTS)/sources/$(if $(filter geo_anon,$(target)),atis_anon,atis_unanon)/$(seed).model
transfer = transfer --quiet --from $(source) --seed $(seed) $(TRANSFER_FLAGS) $(@D)/data.stream \
  | $(training) --epochs $(TRANSFER_EPOCHS) $(parse)
$(RUNS:=/transfer.stream): $(RESULTS)/%/transfer.stream: $$(call inputs,transfer)
	$(call run,transfer)

RESULT_STREAMS := $(foreach folder,$(RUNS),$(METHODS:%=$(folder)/%.stream))
scored = score $(RESULTS)/$*.stream \
  | $(call labelled,target=$(target) method=$(call part,4) fraction=$(fraction) seed=$(seed))
$(RESULT_STREAMS:.stream=.scores): $(RESULTS)/%.scores: $$(call inputs,scored) ; $(call run,scored)

scores = cat $(RESULT_STREAMS:.stream=.scores)
$(OUT)/scores.stream: $$(call inputs,scores) ; $(call run,scores)

include $(PIPELINES)/kennardi/figures.mk
