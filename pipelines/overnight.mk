# DAMP and its baselines on Overnight (Li et al. 2020), with the paper's tables and figures.
PROFILE ?= compact## compact, or paper for the paper's sizes and tokens
NAME := overnight$(if $(filter paper,$(PROFILE)),_paper)
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk
include $(PIPELINES)/overnight/data.mk

ALL_METHODS := seq2seq coarse2fine share pretrain adversarial damp
TARGETS ?= $(OVERNIGHT_TARGETS)## the target domains
METHODS ?= $(ALL_METHODS)## the rows of the table
SEEDS ?= 1## for the table; the figures take the first
MAIN_SEEDS ?= $(SEEDS)## for the rows coarse2fine and damp
FRACTIONS ?= 1 5 10 20 40## of the target's training set in Figure 4, in percent
TRAIN_FLAGS ?=## more options for train

$(call only_among,PROFILE,compact paper)
$(call only_among,TARGETS,$(OVERNIGHT_TARGETS))
$(call only_among,METHODS,$(ALL_METHODS))

include $(PIPELINES)/overnight/runs.mk
include $(PIPELINES)/overnight/figures.mk
