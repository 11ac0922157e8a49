# A run lives in OUT/TARGET/FRACTION/SEED/. Each stage is a model of its own, and a method is a pair
# of them, so that methods share the stages that they have in common.

target = $(call part,1)
fraction = $(call part,2)
seed = $(call part,3)
run_name = $(call part,4)

# Chosen on dev. docs/results.md says how it differs from the paper.
profile.compact := --packing yes --embedding 64 --hidden 128 --frozen-vectors no --init-range 0.15 \
  --batch 32 --optimiser adamw --schedule linear --rate 0.007 --smoothing 0.99 --l2 0 \
  --weight-decay 0.2 --dropout 0.4 --word-dropout 0.1 --label-smoothing 0.1 --target-repeats 8
epochs.compact = $(if $(filter %_tuned %_alone,$(run_name)),100,$(if $(filter fine_%,$(run_name)),10,20))
epochs.paper = 150
EPOCHS ?= $(epochs.$(PROFILE))## for every stage; by default the profile's

no_relevance := --coarse-relevance 0 --fine-relevance 0
no_discriminator := --coarse-discriminator 0 --fine-discriminator 0
plain := $(no_relevance) $(no_discriminator)
flags.plain := $(plain)
flags.source := $(plain) --choose last
flags.tuned := $(plain)
flags.alone := $(plain)
flags.confused := $(no_relevance) --fine-discriminator -0.2
flags.told := $(no_relevance)
flags.relevant := $(no_discriminator)
flags.negated := --adversary negation

stages.seq2seq := whole_plain
stages.coarse2fine := coarse_plain fine_plain
stages.share := coarse_plain fine_alone
stages.pretrain := coarse_tuned fine_tuned
stages.adversarial := coarse_confused fine_confused
stages.damp := coarse_damp fine_damp
stages.no_discriminators := coarse_relevant fine_relevant
stages.no_relevance := coarse_confused fine_told
stages.negated_loss := coarse_negated fine_damp
stages.symbol_keywords := coarse_symbols fine_symbols
VARIANTS := $(ALL_METHODS) no_discriminators no_relevance negated_loss symbol_keywords
STAGES := $(sort $(foreach variant,$(VARIANTS),$(stages.$(variant))))

FOLDERS := $(foreach t,$(TARGETS),$(addprefix $(OUT)/$t/,$(sort 10 $(FRACTIONS))))
ALL_SEEDS := $(sort $(SEEDS) $(MAIN_SEEDS))
RUNS := $(foreach folder,$(FOLDERS),$(ALL_SEEDS:%=$(folder)/%))
in_runs = $(foreach folder,$(RUNS),$(addprefix $(folder)/,$1))

# The names of two domains have no vector, so they keep the released marks.
sketched = sketch --general $(DATA)/rules/overnight_general.txt
marked = relevance --keywords socialnetwork=social,network
data = $(call overnight_task,$(target),$(fraction)e-2) | $(sketched) | $(marked)
$(FOLDERS:=/data.stream): $(OUT)/%/data.stream: $$(call inputs,data) ; $(call run,data)

task = $(OUT)/$(target)/$(fraction)/data.stream
stage = $(word 1,$(subst _, ,$(run_name)))
variant = $(word 2,$(subst _, ,$(run_name)))
input.source = $(call overnight_sources,$(target)) $(data_stage) | vocab --vectors $(GLOVE) | $(sketched)
input.alone = pick --domain $(target) $(task) | vocab
input.tuned = $(input.alone) | cat $(OUT)/$(target)/0/$(seed)/$(stage)_source.model -
# Without its marks, a domain whose name has no vector goes by its symbols.
input.symbols = pick --domain $(target) --set relevant=none $(task) | $(marked)
input = $(or $(input.$(variant)),cat $(task))

model = $(input) | train --preset damp --quiet --checkpoint $@.checkpoint --seed $(seed) \
  --stage $(stage) --epochs $(EPOCHS) $(if $(filter source,$(variant)),,--target $(target)) \
  $(profile.$(PROFILE)) $(flags.$(variant)) $(TRAIN_FLAGS) | pick --kind model,tensor,provenance
SOURCES := $(foreach t,$(TARGETS),$(foreach s,$(ALL_SEEDS),$(OUT)/$t/0/$s/coarse_source $(OUT)/$t/0/$s/fine_source))
$(addsuffix .model,$(SOURCES) $(call in_runs,$(STAGES))): $(OUT)/%.model: $$(call inputs,model)
	$(call run,model)

models = $(patsubst %,--model $(@D)/%.model,$(stages.$1))
questions = $(if $(filter symbol_keywords,$1),$(input.symbols),cat $(task)) | pick --split dev,test
parsed = $(call questions,$(run_name)) | decode $(call models,$(run_name)) \
  | decode --split dev $(call models,$(run_name)) $(prediction_stage) | pick --kind example,provenance
$(call in_runs,$(VARIANTS:=.stream)): $(OUT)/%.stream: $$(call inputs,parsed) ; $(call run,parsed)

labels = target=$(target) method=$(run_name) fraction=$(fraction) seed=$(seed) source=measured
scored = score $(OUT)/$*.stream | score --split dev | $(call labelled,$(labels)) \
  | pick --kind score --split dev --invert --set split=test
$(call in_runs,$(VARIANTS:=.scores)): $(OUT)/%.scores: $$(call inputs,scored) ; $(call run,scored)

# The metric's name says that it is an oracle's.
given_sketch = decode --gold-sketch $(call models,$(run_name)) $(task) | pick --set gold_sketch=false | score \
  | pick --kind score --match metric=exact | $(call labelled,$(labels) split=test metric=given_sketch)
$(call in_runs,$(VARIANTS:=.oracle)): $(OUT)/%.oracle: $$(call inputs,given_sketch)
	$(call run,given_sketch)
