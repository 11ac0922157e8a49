# All of Kennardi et al. 2019. It shares its runs with the three geo_*.mk pipelines.
NAME := kennardi
TARGETS ?= geo_anon geo_unanon geo_query geo_query_clean## the setups
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk
include $(PIPELINES)/kennardi/runs.mk
