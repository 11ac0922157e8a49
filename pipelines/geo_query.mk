# Kennardi et al. 2019: un-anonymised ATIS to GeoQuery's query split, as released and a clean one.
NAME := geo_query
TARGETS := geo_query geo_query_clean
include $(dir $(lastword $(MAKEFILE_LIST)))common.mk
include $(PIPELINES)/kennardi/runs.mk
