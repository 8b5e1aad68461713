#pragma once
#include "base/tdad-json.h"
#include "base/tdad-mask.h"

/* The most that a section or a text input holds. */
#define TDAD_SLACK_TEXT_LIMIT 3000

/* The blocks of a Home tab, a dialog or a message. All text reaches Slack through here: it is
 * masked, then cut to its limit, and sent only in forms that Slack does not parse, so that nothing
 * in it becomes a mention or a link. Callers keep the number of blocks within Slack's limits. */
typedef struct TdadSlackPage TdadSlackPage;

/* @mask must outlive it; NULL is for a page with nothing but our own words. @title is that of a
 * dialog, or what a message's notification says. */
TdadSlackPage *tdad_slack_page_new (const TdadMask *mask, const char *title);
void tdad_slack_page_free (TdadSlackPage *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TdadSlackPage, tdad_slack_page_free)

/* The result of the last click, which is shown at the top of the page. */
void tdad_slack_page_set_notice (TdadSlackPage *self, const char *text);

/* These add nothing for blank text. */
void tdad_slack_page_add_heading (TdadSlackPage *self, const char *text);
void tdad_slack_page_add_text (TdadSlackPage *self, const char *text);
void tdad_slack_page_add_note (TdadSlackPage *self, const char *text);

/* Two short lines; @detail may be NULL. */
void tdad_slack_page_add_row (TdadSlackPage *self, const char *title, const char *detail);

/* Up to @n_blocks of fixed-width text, and a note if that is not all of it. */
void tdad_slack_page_add_code (TdadSlackPage *self, const char *text, guint n_blocks);

/* One block, with the end of @text. */
void tdad_slack_page_add_tail (TdadSlackPage *self, const char *text);

void tdad_slack_page_add_divider (TdadSlackPage *self);

typedef struct {
  const char *label;
  const char *action;
  const char *subject;  /* a feature's or folder's id */
  const char *argument; /* may be NULL, like the next two */
  const char *style;    /* `primary` or `danger` */
  const char *question; /* if set, Slack asks this before it sends the click */
  gboolean is_beside;   /* beside the last row or text, not in a line of buttons below */
} TdadSlackButton;

void tdad_slack_page_add_button (TdadSlackPage *self, const TdadSlackButton *button);

/* Makes it a form, which @button submits. */
void tdad_slack_page_set_submit (TdadSlackPage *self, const TdadSlackButton *button);

typedef struct {
  const char *name;
  const char *label;
  const char *hint;  /* may be NULL */
  const char *value; /* may be NULL; for choices, the id of one */
  guint limit;       /* for text; with TDAD_SLACK_TEXT_LIMIT it has several lines */
  gboolean is_optional;
  const char *const *choices; /* pairs of id and label, to choose one from */
} TdadSlackInput;

/* The value is sent as it is, never cut: it must be masked already, and within the limit. */
void tdad_slack_page_add_input (TdadSlackPage *self, const TdadSlackInput *input);

JsonObject *tdad_slack_page_to_home (const TdadSlackPage *self, const char *callback_id);
JsonObject *tdad_slack_page_to_dialog (const TdadSlackPage *self);
JsonObject *tdad_slack_page_to_message (const TdadSlackPage *self);
