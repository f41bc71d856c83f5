"""The multiple regression lesson."""
