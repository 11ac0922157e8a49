# Kennardi et al. 2019: un-anonymised ATIS to un-anonymised GeoQuery.
NAME := geo_unanon
TARGETS := geo_unanon
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk
include $(PIPELINES)/kennardi/runs.mk
