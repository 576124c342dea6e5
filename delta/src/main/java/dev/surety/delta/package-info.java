/**
 * Delta Lake's log: which files hold a table's rows, what changed, and commits.
 *
 * <p>Delta Standalone writes the checkpoints. The commits are read and written here, because it
 * lists and replays the log for each version, tries a commit again on a later version, and cannot
 * name the features that it does not read.
 */
package dev.surety.delta;
