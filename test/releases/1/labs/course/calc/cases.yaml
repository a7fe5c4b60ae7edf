cases: [{ name: test_secret, hidden: true }]
