libmcfork_a_SOURCES += src/manifest/snapshot.h
