#pragma once
#include "chat/tdad-chat-apply.h"
#include "ui/editing/tdad-editor.h"

/* The edits that bring something into the plan from outside: imports, a chat's answer and
 * existing tests. They are queued like those of tdad-editor-edits.h. Paths are absolute. */

void tdad_editor_import (TdadEditor *self, const TdadNode *folder, const char *const *paths);

/* @fetched comes from tdad_import_fetch_issues(). */
void tdad_editor_import_issues (TdadEditor *self, const TdadNode *folder, const char *fetched);

void tdad_editor_apply_answer (TdadEditor *self, const char *answer,
                               const TdadChatPreview *preview);
void tdad_editor_adopt_strays (TdadEditor *self);

/* Adds a feature for each test. */
void tdad_editor_add_tests (TdadEditor *self, const TdadNode *folder, const char *const *paths);

/* A NULL @path detaches its test. */
void tdad_editor_attach_test (TdadEditor *self, const TdadNode *feature, const char *path);
