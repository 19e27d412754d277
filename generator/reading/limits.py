"""The largest inputs that are accepted."""

CANDIDATES = 100_001
TRIALS = 10**9
TESTS = 100
ITEMS = 10**12  # of one outcome under one hypothesis
OUTCOMES_IN_ORDER = 10**6
PREDICTED_TRIALS = 10**4
FORECAST_TRIALS = 2_000  # to come in each of two groups
FORECAST_CELLS = 10**7  # candidates × trials to come
FORECAST_CLOSE_CALLS = 100  # endings so near the level that each needs an integral of its own
LISTED_COUNTS = 200_000  # in the table of a prediction
RESAMPLES = 10**6
RESAMPLED_NUMBERS = 2 * 10**7  # resamples × observations, of which at least 1,000 are counted
NUMBER_LENGTH = 100
EXPONENT = 1_000
FORMULA_LENGTH = 300
FORMULA_DEPTH = 12
FORMULA_HEIGHTS = 5 * 10**7  # values × different observations
FORMULA_HEIGHTS_ON_A_RANGE = 10_000  # different observations
RESAMPLED_HEIGHTS = 10**7  # values × different observations, in a formula's bootstrap
RESAMPLED_WORK = 2 * 10**10  # the same × resamples
FORMULA_LOG = 10**12  # the logarithm of any step; a million of them must still fit in a Decimal
SCENARIO_MB = 5
DATA_FILE_MB = 50
UNPACKED_WORKBOOK_MB = 250
WORKBOOK_CELLS = 10**7
GROUPS = 12
PROBLEMS = 50  # on a sheet
PRACTICE_ROUNDS = 50
ACTIONS = 20
ACTIONS_LENGTH = 2_000  # characters, in all the formulas of one decision
VALUES_TO_GROUP_BY = 100
MB = 2**20
NESTING = 20
VALUES = 10**6
DIGITS = 12
VARIED_NAMES = 20
VARIED_VALUES = 10_001  # of each name
MARKS = 1000
SIZE_EXPONENT = 30  # of a value or a measurement, so that floats can hold its powers
# Beta shapes are used as floats, and so must stay where floats are dependable.
BETA_SHAPE_EXPONENT = 9
# The p-value of a hidden layer convolves its batches, at a cost of the square of this.
HIDDEN_LAYER_TEST_TRIALS = 10**4
