# Installing and packaging. The launcher finds the rest from its own place, so a tree can be moved.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*SEMPIPE_VERSION "\(.*\)"/\1/p' lib/base/version.h)
to = "$(DESTDIR)$(PREFIX)/$1"

MANUAL := $(BUILD)/man/sempipe.1 $(TOOLS:$(BUILD)/bin/%=$(BUILD)/man/sempipe-%.1)

$(BUILD)/man/sempipe-%.1: $(BUILD)/bin/%
	@mkdir -p $(@D)
	@$< --help=man >$@

$(BUILD)/man/sempipe.1: tools/install/manual.sh $(TOOLS)
	@mkdir -p $(@D)
	@$^ >$@

.PHONY: install uninstall dist deb

install: all $(MANUAL) ## Install under PREFIX (/usr/local), inside DESTDIR if it is set
	@rm -rf $(call to,libexec/sempipe) $(call to,share/sempipe) $(call to,share/doc/sempipe)
	@install -D tools/install/sempipe.sh $(call to,bin/sempipe)
	@install -D -t $(call to,libexec/sempipe) $(TOOLS)
	@install -D -m 644 -t $(call to,share/man/man1) $(MANUAL)
	@install -D -m 644 tools/install/completion.bash $(call to,share/bash-completion/completions/sempipe)
	@install -D -m 644 -t $(call to,include) lib/api/sempipe.h
	@install -D -m 644 -t $(call to,lib) $(LIBRARY)
	@ln -sf $(notdir $(LIBRARY)) $(call to,lib/libsempipe.so)
	@install -d $(call to,lib/pkgconfig) $(call to,share/sempipe) $(call to,share/doc/sempipe)
	@sed 's/@VERSION@/$(VERSION)/' tools/install/sempipe.pc.in >$(call to,lib/pkgconfig/sempipe.pc)
	@cp -R pipelines data $(call to,share/sempipe)
	@cp -R README.md CHANGELOG.md LICENSE docs $(call to,share/doc/sempipe)
	@chmod -R a+rX $(call to,share/sempipe) $(call to,share/doc/sempipe) $(call to,lib/pkgconfig/sempipe.pc)
	@echo "installed $(DESTDIR)$(PREFIX)/bin/sempipe"

uninstall: ## Remove what install put there
	@rm -rf $(call to,libexec/sempipe) $(call to,share/sempipe) $(call to,share/doc/sempipe)
	@rm -f $(foreach file,bin/sempipe share/bash-completion/completions/sempipe include/sempipe.h \
	  lib/libsempipe.so lib/$(notdir $(LIBRARY)) lib/pkgconfig/sempipe.pc \
	  $(MANUAL:$(BUILD)/man/%=share/man/man1/%),$(call to,$(file)))

dist: ## Pack the last commit into build/sempipe-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=sempipe-$(VERSION)/ --output=$(BUILD)/sempipe-$(VERSION).tar.gz HEAD

deb: all $(MANUAL) ## Make a Debian package in build/
	@rm -rf $(BUILD)/package
	@umask 022; $(MAKE) install PREFIX=/usr DESTDIR=$(BUILD)/package >/dev/null
	@umask 022; tools/install/deb.sh $(BUILD)/package $(VERSION) $(BUILD)
