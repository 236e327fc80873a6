/* Macros, tables, K&R functions and the habits of old textbooks. */
