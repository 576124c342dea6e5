/**
 * The typed plan that every front end builds and everything else reads.
 *
 * <p>A {@link dev.surety.core.plan.Column} is an identity, made by exactly one node. Expressions
 * name columns by that identity, so a correlated reference is simply a column that no input of the
 * node supplies. A sub-plan is shared only through a {@link dev.surety.core.plan.Cte}. Relations
 * compare by identity and expressions by structure.
 */
package dev.surety.core.plan;
