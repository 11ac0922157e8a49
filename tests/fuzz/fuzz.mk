# libFuzzer on each parser. What it finds goes to build/fuzz/findings; once mended, keep it in
# tests/fuzz/findings/TARGET, which `make test` replays.

FUZZ_TARGETS ?= $(basename $(notdir $(filter-out %/replay.c,$(wildcard tests/fuzz/*.c))))
FUZZ_SECONDS ?= 600
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz

fuzz: all ## Fuzz each of FUZZ_TARGETS for FUZZ_SECONDS (600); needs clang
	@.ci/install-packages clang-22 libclang-rt-22-dev
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang-22 CFLAGS='$(FUZZ_FLAGS)' SEED_TOOLS=$(BUILD)/bin $(FUZZ_TARGETS:%=fuzz/%)

fuzz/%: $(BUILD)/fuzzers/%
	@tests/fuzz/run.sh $< $(FUZZ_SECONDS) $(SEED_TOOLS)

$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/libinternal.a
	@mkdir -p $(@D)
	@$(link) -fsanitize=fuzzer

$(BUILD)/replay/%: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/obj/tests/fuzz/replay.o $(BUILD)/libinternal.a
	@mkdir -p $(@D)
	@$(link)

test: $(FUZZ_TARGETS:%=$(BUILD)/replay/%)
