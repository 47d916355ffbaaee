/* The bridge's wire format, for both ends: one JSON object a line, over TCP. */
#pragma once

#include "base/error.h"

/* The longest request that each daemon reads, not counting the line feed. */
#define WIRE_PYTHON_LIMIT 65536
#define WIRE_LIMIT (16 << 20) /* the Go daemon's, and that of any reply */

struct json_object;
struct pollfd;

/*
 * As poll, but it stays awake for the first few microseconds. Waking a sleeping core takes longer
 * than a peer in this process takes to answer.
 */
int wire_poll(struct pollfd *watches, size_t count, int timeout_ms);

/* Cuts a byte stream into lines. Zero it to start. */
struct line_buffer {
	GString *bytes;
	size_t start;	/* of the first line not yet taken */
	size_t scanned; /* there is no line feed from `start` to here */
};

void line_buffer_add(struct line_buffer *buffer, const char *bytes, size_t length);
/* The next whole line that is not blank, or NULL. Borrowed until the next addition. */
const char *line_buffer_take(struct line_buffer *buffer, size_t *length);
/* How many bytes have not been taken. */
size_t line_buffer_pending(const struct line_buffer *buffer);
void line_buffer_clear(struct line_buffer *buffer);

struct wire_request {
	struct json_object *root;   /* owns the rest */
	struct json_object *id;	    /* any value; NULL if absent */
	struct json_object *params; /* always an object */
	const char *method;
	const char *auth; /* may be NULL */
};

/* Appends a line. `auth` may be NULL. */
void wire_append_request(GString *out, const char *id, const char *method,
			 struct json_object *params, const char *auth);
/* False if the line is not a request. Clear it either way. */
bool wire_parse_request(const char *line, size_t length, struct wire_request *request);
void wire_request_clear(struct wire_request *request);

struct wire_response {
	struct json_object *root;   /* owns the rest */
	bool is_event;		    /* if so, nothing below is set */
	const char *id;		    /* NULL unless it is a string */
	struct json_object *result; /* an object, or NULL for a failure */
	struct json_object *error;  /* of a failure: Python's string or Go's object */
};

/* Each appends a line. With a `code` the error is Go's object, and without it Python's string. */
void wire_append_result(GString *out, struct json_object *id, struct json_object *result);
void wire_append_error(GString *out, struct json_object *id, const char *code, const char *message);
/* The error says what is wrong with the line, but never quotes it. Clear it either way. */
bool wire_parse_response(const char *line, size_t length, struct wire_response *response,
			 GError **error);
void wire_response_clear(struct wire_response *response);

typedef struct wire_request wire_request_t;
typedef struct wire_response wire_response_t;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(wire_request_t, wire_request_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(wire_response_t, wire_response_clear)
