'inner'
