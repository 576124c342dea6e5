/**
 * The prover's first tier: what abstract interpretation, with no solver, tells of each node's rows.
 *
 * <p>Facts speak of runs that do not raise, under every order of ties. Besides a node's own columns
 * they may mention <em>hidden</em> ones, which every row has but no query reads: the columns that a
 * projection dropped, those of one member of a group, the identity of the row or of an input row
 * behind it, whether an outer join matched, and which branch of a union a row came from. So an
 * operator that passes rows on passes on all that is known of them, and rewrites none of it.
 */
package dev.surety.core.facts;
