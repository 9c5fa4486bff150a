"""Result objects and their displays. Each is handed the engine that it computes with."""
