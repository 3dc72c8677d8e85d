"""What people see: a view and a language go in, text and buttons come out."""
