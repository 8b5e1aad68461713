#include "../support/scratch.h"
#include "store/tdad-store-refactors.h"
#include "store/tdad-store.h"

static const char *
propose (const char *key)
{
  const char *root = scratch_root ();
  TdadRefactor refactor = {
    .key = (char *)key, .state = TDAD_REFACTOR_OPEN, .reason = "why", .branch = "b", .head = "h"
  };

  g_assert_true (tdad_store_add_refactor (root, &refactor, "the diff", NULL));
  return root;
}

static void
test_only_the_first_answer_counts (void)
{
  const char *root = propose ("a");
  g_autoptr (TdadRefactor) one = tdad_store_read_proposal (root, "a", NULL);
  g_autoptr (TdadRefactor) other = tdad_store_read_proposal (root, "a", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (tdad_store_change_refactor (root, one, TDAD_REFACTOR_REJECTED, NULL, NULL));
  g_assert_false (tdad_store_change_refactor (root, other, TDAD_REFACTOR_ACCEPTED, NULL, &error));
  assert_contains (error->message, "answered elsewhere");
  g_assert_null (tdad_store_read_proposal (root, "a", NULL));
}

static void
test_follows_a_move_and_its_undo (void)
{
  const char *root = propose ("a");

  g_assert_true (tdad_store_copy (root, "a", "moved/a", NULL));

  g_autoptr (TdadRefactor) moved = tdad_store_read_proposal (root, "moved/a", NULL);
  g_autofree char *diff = tdad_store_read_refactor_diff (root, moved, NULL);
  g_assert_cmpstr (diff, ==, "the diff");
  g_assert_true (tdad_store_change_refactor (root, moved, TDAD_REFACTOR_ACCEPTED, NULL, NULL));

  g_autoptr (TdadRefactor) undone = tdad_store_read_proposal (root, "a", NULL);
  g_autoptr (GPtrArray) for_itself = tdad_store_read_earlier_refactors (root, "moved/a", NULL);
  g_autoptr (GPtrArray) for_another = tdad_store_read_earlier_refactors (root, "b", NULL);
  g_assert_cmpint (undone->state, ==, TDAD_REFACTOR_ACCEPTED);
  g_assert_cmpuint (for_itself->len, ==, 1);
  g_assert_cmpuint (for_another->len, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/store-refactors/only-the-first-answer-counts",
                   test_only_the_first_answer_counts);
  g_test_add_func ("/store-refactors/follows-a-move-and-its-undo",
                   test_follows_a_move_and_its_undo);
  return g_test_run ();
}
