# The tables and figures of Li et al. 2020, from the runs of runs.mk. Each is made if its targets and
# methods are among those asked for. A table NAME has stream.NAME, title.NAME and options in shown.NAME.

first_seed := $(firstword $(SEEDS))
seeds_of = $(if $(filter coarse2fine damp,$1),$(ALL_SEEDS),$(SEEDS))
has = $(if $(filter-out $(TARGETS) $(METHODS),$1),,$2)
on_recipes = $(OUT)/recipes/10/$(first_seed)
published = awk -f $(PIPELINES)/published.awk $(DATA)/published/damp_$1.tsv | ingest
on_test = pick --kind score --split test

TABLES := statistics table dev $(call has,recipes damp coarse2fine,ablation figure2) \
  $(call has,recipes damp,adversary) $(call has,calendar damp,keywords)
CURVES := $(filter share pretrain adversarial damp,$(METHODS))
PLOTS := $(call has,recipes damp coarse2fine,figure2 figure3) $(if $(CURVES),$(call has,recipes,figure4))

scores = cat $(foreach m,$(METHODS),$(foreach t,$(TARGETS),$(patsubst %,$(OUT)/$t/10/%/$m.scores,$(call seeds_of,$m))))
test_scores = $(scores) | $(on_test)
$(OUT)/scores.stream: $$(call inputs,test_scores) ; $(call run,test_scores)

title.statistics := Examples in each domain
stream.statistics = $(foreach domain,$(OVERNIGHT_DOMAINS),split-query --check $(OVERNIGHT)/$(domain).stream \
  | $(call labelled,domain=$(domain));) true
shown.statistics := --metric examples --rows domain --columns split

title.table := Exact match (%) on test, with 10% of the target
stream.table = $(call published,table) | cat $(OUT)/scores.stream - | $(with_overnight_mean)
shown.table := --metric exact --rows method,source --columns target --over seed,fraction,split

title.dev := Exact match (%) on dev, where epochs were chosen
stream.dev = $(scores) | pick --kind score --split dev | $(with_overnight_mean)
shown.dev := --metric exact --rows method --columns target

ABLATED := $(addprefix $(on_recipes)/,damp no_discriminators no_relevance coarse2fine)
title.ablation := Ablation on recipes: sketches, forms given the gold sketch, and forms (%)
stream.ablation = cat $(ABLATED:=.scores) $(ABLATED:=.oracle) | $(on_test); $(call published,ablation)
shown.ablation := --metric sketch,given_sketch,exact --rows method,source --columns metric --over seed,fraction,split,target

title.adversary := Gradient reversal against the negated loss, on the dev set of recipes (%)
stream.adversary = pick --kind score --split dev $(on_recipes)/damp.scores $(on_recipes)/negated_loss.scores
shown.adversary := --metric sketch,exact --rows method --columns metric

title.keywords := Relevant words as released and from symbol names, on calendar (%)
stream.keywords = cat $(foreach s,$(ALL_SEEDS),$(OUT)/calendar/10/$s/damp.scores $(OUT)/calendar/10/$s/symbol_keywords.scores)
shown.keywords := --metric sketch,exact --rows method --columns split,metric

# Every question of the task, by each stage of both methods.
encoded = encode --model $(on_recipes)/$*.model $(OUT)/recipes/10/data.stream | cluster-ch --project \
  | pick --kind example,score | pick --kind example,score --set vector= --set source=measured \
  --set method=$(if $(filter %_damp,$*),damp,coarse2fine) --set stage=$(firstword $(subst _, ,$*))
ENCODED := $(patsubst %,$(OUT)/points/%.stream,$(stages.coarse2fine) $(stages.damp))
$(ENCODED): $(OUT)/points/%.stream: $$(call inputs,encoded) ; $(call run,encoded)
title.figure2 := Figure 2: the Calinski-Harabasz index of the questions by domain
stream.figure2 = pick --kind score $(ENCODED); $(call published,figure2)
shown.figure2 := --rows method,stage --columns source
drawn.figure2 = report --plot points --rows method,stage $(ENCODED)

QUESTION ?= which recipes for dinner need spinach## for Figure 3
title.figure3 := Figure 3: attention of the fine stage
drawn.figure3 = { $(foreach m,coarse2fine damp,echo $(call quoted,$(QUESTION)) | ingest --format questions --split test \
  | decode --attention $(patsubst %,--model $(on_recipes)/%.model,$(stages.$m)) | pick --set method=$m;) } \
  | report --plot attention --rows method

title.figure4 := Figure 4: test accuracy (%) on recipes, by the percentage of its training set
stream.figure4 = cat $(foreach m,$(CURVES),$(FRACTIONS:%=$(OUT)/recipes/%/$(first_seed)/$m.scores)) | $(on_test)
shown.figure4 := --metric sketch,exact --rows metric,fraction --columns method
drawn.figure4 = report $(shown.figure4) --x fraction $(OUT)/figure4.figures
TABLES += $(filter figure4,$(PLOTS))

$(TABLES:%=$(OUT)/%.figures): $(OUT)/%.figures: $$(call inputs,stream.$$*) ; $(call run,stream.$*)

format.txt := text
format.md := markdown
name = $(basename $(@F))
formatted = --format $(or $(format$(suffix $@)),$(subst .,,$(suffix $@)))
titled = $(formatted) --title '$(title.$(name))'
table = report $(shown.$(name)) $(OUT)/$(name).figures $(titled)
TABLE_FILES := $(foreach table,$(TABLES),$(addprefix $(OUT)/$(table).,txt md csv html))
$(TABLE_FILES): $$(call inputs,table) ; $(call run,table)

plot = $(drawn.$(name)) $(titled)
PLOT_FILES := $(foreach plot,$(PLOTS),$(addprefix $(OUT)/plots/$(plot).,svg png html))
$(PLOT_FILES): $$(call inputs,plot) ; $(call run,plot)

last_run = $(firstword $(TARGETS))/10/$(first_seed)/$(lastword $(METHODS))
SECTIONS := $(patsubst %,$(OUT)/%.html,$(filter-out table figure4,$(TABLES)) $(addprefix plots/,$(PLOTS)))
report_page = score $(OUT)/$(last_run).stream | pick --kind example | report $(shown.table) --format html --errors 10 \
  --title '$(title.table), and errors of $(last_run)' $(addprefix --append ,$(SECTIONS)) - $(OUT)/table.figures

.PHONY: table
table: $(OUT)/table.txt $(OUT)/scores.tsv ## the main table alone
	@echo "$(title.table):"; cat $<

all: table $(TABLE_FILES) $(PLOT_FILES) $(OUT)/report.html ## every table and figure, and report.html
	@echo; echo "The other tables, the plots and report.html are in $(OUT)/"
