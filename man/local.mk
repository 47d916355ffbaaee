dist_man_MANS = \
	man/mcfork.1 man/mcfork-fork.5 man/mcfork-json.5 man/mcfork-manifest.5 man/mcfork-bridge.7 \
	man/mcfork-commands.7 man/mcfork-explorer.7 man/mcfork-internals.7 man/mcfork-lab.7 \
	man/mcfork-nbt.7 man/mcfork-packtest.7 \
	man/mcfork-restore.7 man/mcfork-runs.7 man/mcfork-saves.7 \
	man/mcfork-selectors.7
