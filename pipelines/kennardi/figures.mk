# The tables and plots of Kennardi et al. 2019, from the runs of runs.mk.

PUBLISHED := $(DATA)/published/kennardi_figure1.tsv
beside = awk -F '\t' -v want=$1 -f $(PIPELINES)/kennardi/published.awk $(PUBLISHED) $(OUT)/scores.tsv \
  | ingest --format jsonl

figure1 = pick --kind score --match 'metric=^tree$$' $(OUT)/scores.stream; $(call beside,published)
$(OUT)/figure1.stream: $$(call inputs,figure1) ; $(call run,figure1)

format.txt := text
format.md := markdown
format.tex := latex
shown = report --format $(or $(format.$*),$*) --rows target,fraction --columns method $(OUT)/figure1.stream
TABLES := $(addprefix $(OUT)/figure1.,txt md csv tex)
$(TABLES): $(OUT)/figure1.%: $$(call inputs,shown) ; $(call run,shown)

plotted = pick --kind score --match 'target=_clean' --invert $(OUT)/figure1.stream \
  | pick --kind score | report --format $* --x fraction --columns method
PLOTS := $(addprefix $(OUT)/figure1.,svg png)
$(PLOTS): $(OUT)/figure1.%: $$(call inputs,plotted) ; $(call run,plotted)

summary = $(call beside,summary) | report --rows target --columns metric
$(OUT)/summary.txt: $$(call inputs,summary) ; $(call run,summary)

# Test questions that transfer gets right at 10%, and the baseline (the rival) gets wrong.
small_runs := $(filter %/10/$(firstword $(SEEDS)),$(RUNS))
table4 = $(foreach folder,$(small_runs),echo "== $(folder:$(RESULTS)/%=%)"; \
  score --against $(folder)/baseline.stream $(folder)/transfer.stream \
  | pick --has tree --match rival_tree=false \
  | dump --format text --fields question,prediction,rival;) true
$(OUT)/table4.txt: $$(call inputs,table4) ; $(call run,table4)

report_page = score $(lastword $(RESULT_STREAMS)) | pick --kind example | report --format html --x fraction \
  --columns method --title 'Figure 1: test accuracy (%), and errors of $(lastword $(RESULT_STREAMS:$(RESULTS)/%.stream=%))' \
  - $(OUT)/figure1.stream

all: $(OUT)/report.html ## Figure 1 in several formats, Table 4, and report.html
compares := $(and $(filter baseline,$(METHODS)),$(filter transfer,$(METHODS)))
all: $(TABLES) $(PLOTS) $(if $(compares),$(OUT)/summary.txt $(if $(small_runs),$(OUT)/table4.txt))
	@echo "Test accuracy (tree, %), mean and standard deviation over seeds $(SEEDS):"
	@cat $(OUT)/figure1.txt
	@$(if $(compares),echo; echo "Points averaged over the fractions:"; cat $(OUT)/summary.txt)
	@echo; echo "The tables and plots are in $(OUT)/"
