# What every pipeline shares: building the tools, downloading data, and running steps.
# A pipeline sets NAME, includes this file, and declares each step as a command and a rule:
#
#   count = ingest $(GEO)/train.txt | dump | wc -l
#   $(OUT)/count.txt: $$(call inputs,count) ; $(call run,count)
#
# The command's standard output becomes the target. The step runs again when the command's text,
# a tool it names, or a file it names under out/, the cache or data/ has changed.

ifndef COMMON_INCLUDED
COMMON_INCLUDED := yes

ifeq ($(filter grouped-target,$(.FEATURES)),)
$(error the pipelines need GNU Make 4.3 or later)
endif

SHELL := bash
.SHELLFLAGS := -e -o pipefail -c
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.PHONY: all tools FORCE

# Relative to the working directory, so that spaces in the folders above it do no harm.
ROOT := $(patsubst %/,%,$(dir $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))))
BUILD ?= build
RESULTS ?= out
CACHE ?= $(RESULTS)/downloads
OUT = $(RESULTS)/$(NAME)
DATA := $(ROOT)/data
BIN := $(if $(filter /%,$(BUILD)),,$(ROOT)/)$(BUILD)/bin
export PATH := $(abspath $(BIN)):$(PATH)

KENNARDI_DATA := $(CACHE)/akennardi/Semantic-Parsing/81d24382349321a9df981f630f9aacb79ef54809/Data
TEXT2SQL_DATA := $(CACHE)/jkkummerfeld/text2sql-data/5050bad2309a93636ea4788d3660c9202bf11e0e/data

DOWNLOADS := $(addprefix $(CACHE)/,$(shell cut -c67- $(DATA)/manifest.sha256))
$(DOWNLOADS): $(CACHE)/%:
	@$(ROOT)/pipelines/fetch.sh $* $(CACHE)

tools:
	@$(MAKE) --silent -C $(ROOT) all BUILD=$(BUILD)

# Steps depend on a tool's checksum, so that relinking it to the same bytes repeats nothing.
TOOLS := $(basename $(notdir $(wildcard $(ROOT)/tools/*.c)))
$(TOOLS:%=$(RESULTS)/.tools/%): $(RESULTS)/.tools/%: tools
	@mkdir -p $(@D)
	@sum=$$(cksum <$(BIN)/$*); [[ -f $@ && $$(<$@) == "$$sum" ]] || echo "$$sum" >$@

quoted = '$(subst ','\'',$1)'
same_text = $(and $(findstring $1,$2),$(findstring $2,$1))
command_file = $(@D)/.$(@F).command

inputs = $(filter-out $@,$(filter $(RESULTS)/% $(CACHE)/% $(DATA)/%,$(subst ;, ,$(subst $(close), ,$($1))))) \
  $(patsubst %,$(RESULTS)/.tools/%,$(sort $(filter $(TOOLS),$(subst $(open), ,$($1))))) \
  $(if $(call same_text,$(strip $($1)),$(strip $(file <$(command_file)))),,FORCE)
open := (
close := )

# The target appears only when whole, and its command is recorded last.
define run
@mkdir -p $(@D); rm -f $(command_file); echo "making $@" >&2
@trap 'rm -f $@.part' EXIT; { $(strip $($1)); } >$@.part; mv $@.part $@
@printf '%s\n' $(call quoted,$(strip $($1))) >$(command_file)
endef

endif
