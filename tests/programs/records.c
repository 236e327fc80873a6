/* Bit fields, unions, structs within structs, and mixed number types. */
