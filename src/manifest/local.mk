libmcfork_a_SOURCES += src/manifest/fields.c src/manifest/fields.h src/manifest/json_nbt.c
libmcfork_a_SOURCES += src/manifest/snapshot.c src/manifest/snapshot.h src/manifest/assertion.c
libmcfork_a_SOURCES += src/manifest/facts.c src/manifest/facts.h src/manifest/facts_entity.c
libmcfork_a_SOURCES += src/manifest/assert/value.c src/manifest/assert/value.h
libmcfork_a_SOURCES += src/manifest/assert/test.h src/manifest/assert/read.c src/manifest/assert/try.c
libmcfork_a_SOURCES += src/manifest/assert/family.c src/manifest/assert/family.h
libmcfork_a_SOURCES += src/manifest/assert/board.c src/manifest/assert/entities.c
libmcfork_a_SOURCES += src/manifest/assert/history.c src/manifest/assert/world.c
