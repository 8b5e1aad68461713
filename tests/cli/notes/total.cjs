const { single, bulk } = require('./prices.cjs');

exports.total = (count) => {
  if (count > 9) {
    return count * bulk;
  }
  return count * single;
};
