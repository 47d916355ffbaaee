EXTRA_DIST += data/README.md data/schema/table.def data/schema/overrides.mcdoc
EXTRA_DIST += data/schema/generate.js data/schema/shapes.js data/schema/sources.js
EXTRA_DIST += data/schema/package.json data/schema/package-lock.json data/schema/.npmrc

# The table is committed, so only this target needs Node.
.PHONY: schema
schema:
	@test -n "$(MCDOC)" || { echo 'usage: make schema MCDOC=VANILLA_MCDOC_FOLDER' >&2; exit 2; }
	cd $(srcdir)/data/schema && npm ci --ignore-scripts --no-audit --no-fund
	node $(srcdir)/data/schema/generate.js "$(MCDOC)" $(srcdir)/data/schema/table.def

EXTRA_DIST += data/registry/generate.py data/registry/table.def

.PHONY: registry
registry:
	@test -n "$(MINECRAFT_DATA)" && test -n "$(PUMPKIN)" || \
		{ echo 'usage: make registry MINECRAFT_DATA=FOLDER PUMPKIN=FOLDER' >&2; exit 2; }
	python3 $(srcdir)/data/registry/generate.py "$(MINECRAFT_DATA)" "$(PUMPKIN)" \
		$(srcdir)/data/registry/table.def

EXTRA_DIST += data/examples

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = data/completions/mcfork
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = data/completions/_mcfork
