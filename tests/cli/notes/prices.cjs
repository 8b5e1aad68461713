module.exports = { single: 5, bulk: 4 };
