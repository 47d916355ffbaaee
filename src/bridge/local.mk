libmcfork_a_SOURCES += \
	src/bridge/bridge.h \
	src/bridge/call.c src/bridge/call.h \
	src/bridge/connection.c src/bridge/connection.h \
	src/bridge/endpoint.c src/bridge/endpoint.h \
	src/bridge/methods.c \
	src/bridge/wire.c src/bridge/wire.h
