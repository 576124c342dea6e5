/** Plans made from plans and clauses, which make faults and violations visible on real rows. */
package dev.surety.core.rewrite;
