dist_man_MANS = man/mcfork.1 man/mcfork-fork.5 man/mcfork-nbt.7 man/mcfork-explorer.7 man/mcfork-selectors.7
dist_man_MANS += man/mcfork-commands.7
dist_man_MANS += man/mcfork-manifest.5
dist_man_MANS += man/mcfork-lab.7
