# Kennardi et al. 2019: anonymised ATIS to anonymised GeoQuery.
NAME := geo_anon
TARGETS := geo_anon
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk
include $(PIPELINES)/kennardi/runs.mk
