// What levels.comp learns from a histogram of greys.
// validate: LEVELS_ACCESS=readonly
layout(std430) LEVELS_ACCESS buffer Levels {
    float darkest; // The centre of the first bin.
    float binsPerUnit;
    float otsuLevel;
    float curve[]; // What equalisation makes of each bin's centre.
};
