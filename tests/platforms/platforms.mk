# Tests that install much or need root, so `make test` leaves them out.

.PHONY: test-clang test-aarch64 test-avx512 test-debian test-slurm

test-clang: ## Build with clang, and run the unit tests
	@.ci/install-packages clang-22
	@$(MAKE) all unit BUILD=$(BUILD)/clang CC=clang-22 WERROR=-Werror

test-aarch64: ## Cross-build, and run the unit tests under qemu
	+@tests/platforms/aarch64.sh $(BUILD)/aarch64

test-avx512: all $(BUILD)/unit/kernels ## Run the AVX-512 kernels under Bochs
	@tests/platforms/avx512.sh $(BUILD)

test-debian: deb ## As root: try the package and the README's commands in a fresh Debian
	@tests/platforms/debian.sh $(BUILD)/debian $(BUILD)/sempipe_$(VERSION)_*.deb

test-slurm: all ## As root: run a pipeline through a Slurm of its own, on loopback
	@tests/platforms/slurm.sh $(BUILD)
