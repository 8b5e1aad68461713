#pragma once
#include "job/tdad-question.h"

/* Sends single commands to the engine of a project, from any thread. Each call blocks until the
 * engine has replied. Apart from tdad_request_answer(), they fail if no engine is running. The
 * engine refuses all of them from its own agents. */

/* Returns once the run has ended. */
gboolean tdad_request_stop (const char *root, GError **error);

/* Stops the feature's job, or takes the feature out of the queue. Returns once its job has ended.
 */
gboolean tdad_request_stop_job (const TdadStatus *status, const TdadNode *feature, GError **error);

/* Returns a sentence on whether the agent got the text now, or gets it with its next step. */
char *tdad_request_say (const TdadStatus *status, const TdadNode *feature, const char *text,
                        GError **error);

/* tdad_question_answer(), done by the engine if one is running, and else by this process. */
char *tdad_request_answer (const char *root, const char *target, TdadChoice choice,
                           const char *note, GError **error);
