# Builds the tools into build/bin. `make help` lists the targets.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
JOBS := $(shell getconf _NPROCESSORS_ONLN)
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(JOBS)
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:

PACKAGES := build-essential pkg-config curl ca-certificates libopenblas-dev libmsgpack-dev \
  libpcre2-dev libjansson-dev libcsv-dev libutf8proc-dev libxxhash-dev uthash-dev libstemmer-dev libsqlite3-dev \
  gnuplot-nox libcmocka-dev bats jq sqlite3 time git python3-msgpack

# Expanded on first use, so that `make setup` can install them in the same run.
modules = $(shell $(PKG_CONFIG) --exists msgpack-c && echo msgpack-c || echo msgpack) \
  openblas libpcre2-8 jansson libutf8proc libxxhash sqlite3
includes = $(eval includes := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(modules))))$(includes)
libraries = $(eval libraries := $(shell $(PKG_CONFIG) --libs $(modules)) -lcsv -lstemmer -lm)$(libraries)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wformat=2
language = -std=c23 -D_GNU_SOURCE -pthread -Ilib $(includes)
compile = $(CC) $(language) -fPIC -fvisibility=hidden $(WARNINGS) $(WERROR) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
# --as-needed keeps OpenBLAS, whose threads spin at start-up, out of tools that never call it.
link = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -Wl,--as-needed $^ $(libraries) -o $@

# lib/math/vector_kernels.c is compiled once for each instruction set; one is chosen at run time.
# Before `make setup` there may be no compiler to ask.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || uname -m)
KERNEL_SETS := portable $(if $(filter x86_64%,$(MACHINE)),avx2 avx512)
flags_avx2 := -mavx2 -mfma
flags_avx512 := -mavx512f -mfma

SOURCES := $(filter-out lib/math/vector_kernels.c,$(wildcard lib/*/*.c))
KERNELS := $(KERNEL_SETS:%=$(BUILD)/obj/lib/math/vector_kernels_%.o)
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o) $(KERNELS)
TOOLS := $(patsubst tools/%.c,$(BUILD)/bin/%,$(wildcard tools/*.c))
LIBRARY := $(BUILD)/libsempipe.so.0
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))

.PHONY: all setup demo unit test sanitize lint bench clean help

all: $(TOOLS) $(LIBRARY) ## Build the tools and the library

# Anything asked for together with `setup` waits for it.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

$(BUILD)/compiler_checked: | $(AFTER_SETUP)
	@printf '#if __GNUC__ < 16 && __clang_major__ < 22\n#error\n#endif\n' | $(CC) -E - >/dev/null 2>&1 \
	  || { echo 'sempipe needs GCC 16 or clang 22, or later, and $(CC) is neither; see docs/install.md' >&2; exit 1; }
	@mkdir -p $(@D) && touch $@

$(BUILD)/obj/%.o: %.c Makefile | $(BUILD)/compiler_checked
	@mkdir -p $(@D)
	@echo "cc $<" >&2
	@$(compile)

$(KERNELS): $(BUILD)/obj/lib/math/vector_kernels_%.o: lib/math/vector_kernels.c Makefile | $(BUILD)/compiler_checked
	@mkdir -p $(@D)
	@echo "cc $< ($*)" >&2
	@$(compile) -ffp-contract=fast -fno-math-errno $(flags_$*) -DKERNEL_SET=$*

$(BUILD)/libinternal.a: $(OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/bin/%: $(BUILD)/obj/tools/%.o $(BUILD)/libinternal.a
	@mkdir -p $(@D)
	@$(link)

$(LIBRARY): $(filter $(BUILD)/obj/lib/api/%,$(OBJECTS)) $(BUILD)/libinternal.a
	@$(link) -shared -Wl,-soname,$(@F)

$(BUILD)/programs/%: $(BUILD)/obj/tests/programs/%.o $(BUILD)/libinternal.a
	@mkdir -p $(@D)
	@$(link)

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/libinternal.a
	@mkdir -p $(@D)
	@$(link) -lcmocka

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)

setup: ## Install the Debian or Ubuntu packages that are missing
	@.ci/install-packages $(PACKAGES)

demo: all ## Train, adapt and parse on a small synthetic corpus
	@$(MAKE) -f pipelines/demo.mk BUILD=$(BUILD)

unit: $(UNIT_TESTS) ## Run the unit tests, through EMULATOR if it is set
	@for unit in $^; do $(EMULATOR) $$unit || exit 1; done

test: all unit $(BUILD)/programs/repack ## Run the unit tests and the Bats tests
	@BUILD=$(abspath $(BUILD)) CC='$(CC)' CFLAGS='$(CFLAGS)' bats tests

sanitize: ## Run the same tests under AddressSanitizer and UBSan
	@$(MAKE) test BUILD=$(BUILD)/sanitize \
	  CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'

C_FILES := $(wildcard lib/*/*.[ch] tools/*.c tests/*/*.[ch] docs/examples/*.c)
SHELL_FILES := $(wildcard .ci/run .ci/install-packages tests/*.bats tests/*.bash \
  tests/*/*.sh pipelines/*.sh pipelines/*/*.sh tools/install/*sh docs/examples/*.sh)
PYTHON_FILES := $(wildcard docs/examples/*.py tests/*/*.py)

lint: $(patsubst %,tidy/%,$(filter %.c,$(C_FILES))) ## Run the formatter and the linters
	clang-format-22 --dry-run --Werror $(C_FILES)
	shellcheck -x -s bash $(filter %.bash,$(SHELL_FILES))
	shellcheck -x $(filter-out %.bash,$(SHELL_FILES))
	flake8 --max-line-length 100 $(PYTHON_FILES)
	mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy $(filter-out tests/%,$(PYTHON_FILES))

tidy/%: %
	@set -e; report=$$(clang-tidy-22 --quiet $< -- $(language) -Ilib/api -DKERNEL_SET=portable 2>&1) \
	  || { echo "$$report"; exit 1; }

$(BUILD)/bench/peak: tests/bench/peak.c
	@mkdir -p $(@D)
	@$(CC) $(language) -O2 -march=native -ffp-contract=fast $< -lm -o $@

bench: all $(BUILD)/bench/peak $(BUILD)/programs/export ## Measure speed and memory; PYTHON adds the PyTorch peer
	@BUILD=$(abspath $(BUILD)) tests/bench/models.sh
	@BUILD=$(abspath $(BUILD)) tests/bench/filters.sh

include tools/install/install.mk tests/fuzz/fuzz.mk tests/platforms/platforms.mk

clean: ## Remove what was built; results in out/ stay
	rm -rf $(BUILD)

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-13s %s\n", $$1, $$2 }' $(filter-out %.d,$(MAKEFILE_LIST))
	@printf '%s\n' '' 'Variables: BUILD (build), CC, CFLAGS, LDFLAGS, PKG_CONFIG, PREFIX, DESTDIR, DATA_MIRROR' \
	  'Each pipeline has its own: make -f pipelines/NAME.mk help'
