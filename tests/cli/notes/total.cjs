exports.total = (count) => {
  if (count > 9) {
    return count * 4;
  }
  return count * 5;
};
