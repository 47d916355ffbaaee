libmcfork_a_SOURCES += src/manifest/snapshot.h
libmcfork_a_SOURCES += src/manifest/fields.c src/manifest/fields.h src/manifest/json_nbt.c
