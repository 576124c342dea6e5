/** What the rest of Surety needs of the dataframe DSL, and users do not. */
package dev.surety.internal.dsl;
