#pragma once
#include "process/tdad-host.h"

/* NOLINTNEXTLINE(bugprone-reserved-identifier): GObject chooses the name. */
typedef struct _TdadSandbox TdadSandbox;

/* Starting a command under a supervisor. Most code wants a TdadProcess, which does this and also
 * reads the output and watches for the end. */

/* The size of a pty until it is resized. */
#define TDAD_PTY_COLUMNS 100
#define TDAD_PTY_ROWS 30

typedef enum {
  TDAD_PROCESS_DEFAULT = 0,     /* no input; stdout and stderr arrive as one stream */
  TDAD_PROCESS_PTY = 1 << 0,    /* on a terminal of its own */
  TDAD_PROCESS_LINGER = 1 << 1, /* what the command leaves running lives until it is stopped */
  TDAD_PROCESS_UNCONFINED
  = 1 << 2,                    /* it runs no code of the project's, and needs the user's keys */
  TDAD_PROCESS_SPLIT = 1 << 3, /* stderr is kept apart from stdout; not on a terminal */
} TdadProcessFlags;

typedef struct {
  const char *const *argv;
  const char *folder;
  const char *const *variables; /* `NAME=value`, added to our environment; may be NULL */
  TdadProcessFlags flags;
  const char *input_file; /* absolute; becomes stdin; may be NULL */
  TdadSandbox *sandbox;   /* where it runs; with NULL, a TdadProcess asks tdad-confinement.h */
} TdadLaunch;

/* The caller closes the descriptors, and waits for the supervisor or abandons it. */
typedef struct {
  TdadChild supervisor;
  int stream;   /* the pty's master, or our end of the pipe; it does not block */
  int errors;   /* the same for stderr, with TDAD_PROCESS_SPLIT; else -1 */
  int lifeline; /* see tdad-supervisor.h */
} TdadLaunched;

#define TDAD_ON_HOST (-1)

/* The command gets @path as its PATH. @server is that of a sandbox, or TDAD_ON_HOST. */
gboolean tdad_launch_start (const TdadLaunch *launch, const char *path, int server,
                            TdadLaunched *launched, GError **error);
