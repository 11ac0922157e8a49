# What every pipeline shares: building the tools, downloading data, and running steps.
# A pipeline sets NAME, includes this file, and declares each step as a command and a rule:
#
#   count = ingest $(DATA)/demo/trains.tsv | dump | wc -l
#   $(OUT)/count.txt: $$(call inputs,count) ; $(call run,count)
#
# The command's standard output becomes the target. The step runs again when the command's text,
# a tool it names, or a file it names under out/, the cache, data/ or pipelines/ has changed. List
# any other file it reads as a prerequisite. A long step should train with
# `--checkpoint $@.checkpoint`.

ifeq ($(filter grouped-target,$(.FEATURES)),)
$(error the pipelines need GNU Make 4.3 or later)
endif

SHELL := bash
.SHELLFLAGS := -e -o pipefail -c
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.PHONY: all help tools FORCE

# Relative to the working directory, so that spaces in the folders above it do no harm.
ROOT := $(patsubst %/,%,$(dir $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))))
RESULTS ?= out## where results go; without spaces
OUT = $(RESULTS)/$(NAME)
# Make drops a leading ./ from names, so these must have none.
DATA := $(patsubst ./%,%,$(ROOT)/data)
PIPELINES := $(patsubst ./%,%,$(ROOT)/pipelines)

# In a checkout the tools are built first. An installation has them, and one cache for each user.
IN_CHECKOUT := $(wildcard $(ROOT)/tools/train.c)
BUILD ?= build
BIN := $(if $(IN_CHECKOUT),$(if $(filter /%,$(BUILD)),,$(ROOT)/)$(BUILD)/bin,$(ROOT)/../../libexec/sempipe)
TOOLS := $(basename $(notdir $(wildcard $(if $(IN_CHECKOUT),$(ROOT)/tools/*.c,$(BIN)/*))))
CACHE ?= $(if $(IN_CHECKOUT),$(RESULTS)/downloads,$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/sempipe)## for downloads
export PATH := $(abspath $(BIN)):$(PATH)

$(foreach name,RESULTS CACHE,$(if $(word 2,$($(name))),$(error make cannot use "$($(name))"; give $(name)=FOLDER without spaces)))

KENNARDI_DATA := $(CACHE)/akennardi/Semantic-Parsing/81d24382349321a9df981f630f9aacb79ef54809/Data
TEXT2SQL_DATA := $(CACHE)/jkkummerfeld/text2sql-data/5050bad2309a93636ea4788d3660c9202bf11e0e/data
DAMP_DATA := $(CACHE)/zechagl/DAMP/51e1de14b58f5139c6950cc311e63ce9ab5ae236/data
OVERNIGHT_DATA := $(CACHE)/rhythmcao/semantic-parsing-dual/bd419acf391a9f5fe9eeedbcf7799b350138a6da/data/overnight
GLOVE := $(CACHE)/jonathanherzig/zero-shot-semantic-parsing/177a4a21e4563bfc4d91d9bb7202fa0820ec3676/data/glove/glove.840B.300d.filter.txt

DATA_MIRROR ?=## where curl fetches the public data; by default GitHub
DOWNLOADS := $(addprefix $(CACHE)/,$(shell cut -c67- $(DATA)/manifest.sha256))
$(DOWNLOADS): $(CACHE)/%:
	@$(PIPELINES)/fetch.sh $* $(CACHE)

tools:
	@$(if $(IN_CHECKOUT),$(MAKE) --silent -C $(ROOT) all BUILD=$(BUILD))

help: ## list these targets and variables
	@awk -f $(PIPELINES)/help.awk $(MAKEFILE_LIST)

# Steps depend on a tool's checksum, so that relinking it to the same bytes repeats nothing.
$(TOOLS:%=$(RESULTS)/.tools/%): $(RESULTS)/.tools/%: tools
	@mkdir -p $(@D)
	@sum=$$(cksum <$(BIN)/$*); [[ -f $@ && $$(<$@) == "$$sum" ]] || echo "$$sum" >$@

quoted = '$(subst ','\'',$1)'
same_text = $(and $(findstring $1,$2),$(findstring $2,$1))
command_file = $(@D)/.$(@F).command

space := $() $()
open := (
close := )
unquoted = $(subst ', ,$(subst ", ,$(subst =, ,$(subst <, ,$1))))
command_words = $(call unquoted,$(subst ;, ,$(subst $(open), ,$(subst $(close), ,$($1)))))
named_files = $(filter-out $@ %.checkpoint,$(filter $(RESULTS)/% $(CACHE)/% $(DATA)/% $(PIPELINES)/%,$1))
named_tools = $(patsubst %,$(RESULTS)/.tools/%,$(sort $(filter $(TOOLS),$1)))
# Make 4.3's `file` sometimes keeps the last newline, hence the strip.
command_changed = $(if $(call same_text,$(strip $($1)),$(strip $(file <$(command_file)))),,FORCE)
inputs = $(call named_files,$(command_words)) $(call named_tools,$(command_words)) $(command_changed)

RUNNER ?=## slurm, or any command that runs its arguments on a machine that shares these files
SLURM_FLAGS ?=## more options for srun
runner_command = $(if $(filter slurm,$(RUNNER)),srun --quiet --nodes=1 --ntasks=1 --job-name=$@ $(SLURM_FLAGS),$(RUNNER))

# The target appears only when whole. A checkpoint outlives an interruption, but not a change of
# the command or its inputs.
guarded_command = trap 'rm -f $@.part' EXIT; { $($1); } >$@.part; mv $@.part $@; rm -f $@.checkpoint*
define run
@mkdir -p $(@D); rm -f $@; echo "making $@" >&2
@if [[ "$(filter FORCE,$^)" $(foreach input,$^,|| $(input) -nt $(command_file)) ]]; then \
  rm -f $@.checkpoint*; printf '%s\n' $(call quoted,$($1)) >$(command_file); fi
@$(if $(RUNNER),$(runner_command) bash $(.SHELLFLAGS) $(call quoted,$(guarded_command)) </dev/null; [[ -f $@ ]],$(guarded_command))
endef

# $(call labelled,FIELD=VALUE ...): keeps just the scores, and labels them.
labelled = pick --kind score | pick --kind score $(addprefix --set ,$1)

# $(call only_among,VARIABLE,WORDS)
only_among = $(if $(filter-out $2,$($1)),$(error $1 may hold $2))

# Users' own stages, each with the pipe before it. They reach their scripts through the environment,
# so they are taken as typed.
DATA_STAGE ?=## a command that the examples go through before anything learns from them
PREDICTION_STAGE ?=## a command that the predictions go through before they are scored
unexport DATA_STAGE PREDICTION_STAGE
export DATA_STAGE_TEXT := $(value DATA_STAGE)
export PREDICTION_STAGE_TEXT := $(value PREDICTION_STAGE)
$(addprefix $(RESULTS)/.stages/,DATA_STAGE PREDICTION_STAGE): $(RESULTS)/.stages/%: tools
	@$(PIPELINES)/stage.sh $@ $(BIN) "$$$*_TEXT"
own_stage = $(if $($1_TEXT),| bash -e -o pipefail $(RESULTS)/.stages/$1)
data_stage = $(call own_stage,DATA_STAGE)
prediction_stage = $(call own_stage,PREDICTION_STAGE)

# The words of a rule's stem between slashes.
part = $(word $1,$(subst /, ,$*))

# A pipeline's scores.stream as a table for other programs.
SCORE_FIELDS ?= target,method,fraction,seed,metric,value,correct,total,low,high
scores_tsv = dump --format tsv --kind score --header --fields $(SCORE_FIELDS) $(OUT)/scores.stream
$(OUT)/scores.tsv: $$(call inputs,scores_tsv) ; $(call run,scores_tsv)

# A pipeline sets `report_page` to the command that writes its HTML report.
$(OUT)/report.html: $$(call inputs,report_page) ; $(call run,report_page)
