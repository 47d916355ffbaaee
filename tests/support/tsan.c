/*
 * GLib is not instrumented and locks with bare futexes, so ThreadSanitizer cannot see the order
 * that it imposes. These stand in front of the calls that the program uses, and tell it.
 */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static _Thread_local GDestroyNotify clear_box;

void g_mutex_lock(GMutex *mutex)
{
	REAL(g_mutex_lock)(mutex);
	__tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
	__tsan_release(mutex);
	REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
	__tsan_release(mutex);
	REAL(g_cond_wait)(cond, mutex);
	__tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
	gboolean signalled;

	__tsan_release(mutex);
	signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
	__tsan_acquire(mutex);
	return signalled;
}

void g_async_queue_push(GAsyncQueue *queue, gpointer data)
{
	__tsan_release(queue);
	REAL(g_async_queue_push)(queue, data);
}

static gpointer popped(GAsyncQueue *queue, gpointer data)
{
	if (data)
		__tsan_acquire(queue);
	return data;
}

gpointer g_async_queue_pop(GAsyncQueue *queue)
{
	return popped(queue, REAL(g_async_queue_pop)(queue));
}

gpointer g_async_queue_try_pop(GAsyncQueue *queue)
{
	return popped(queue, REAL(g_async_queue_try_pop)(queue));
}

static void acquire_and_clear(gpointer box)
{
	__tsan_acquire(box);
	clear_box(box);
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func)
{
	clear_box = clear_func;
	__tsan_release(mem_block);
	REAL(g_atomic_rc_box_release_full)(mem_block, acquire_and_clear);
}

/* What GLib does inside itself, through the C library, is ordered by locks that stay unseen. */
const char *__tsan_default_suppressions(void); /* NOLINT(bugprone-reserved-identifier) */
const char *__tsan_default_suppressions(void)  /* NOLINT(bugprone-reserved-identifier) */
{
	return "called_from_lib:libglib-2.0.so\n";
}
