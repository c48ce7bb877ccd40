const float BASE = 2.0;
