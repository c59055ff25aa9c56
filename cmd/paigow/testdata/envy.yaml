name: fortune-with-envy
bet: fortune
pays: {seven-card-straight-flush: 8000, royal-flush-and-royal-match: 2000, seven-card-straight-flush-with-joker: 1000,
       five-aces: 400, royal-flush: 150, straight-flush: 50, four-of-a-kind: 25, full-house: 5, flush: 4, three-of-a-kind: 3, straight: 2}
envy:
  from: 5.00
  pays: {seven-card-straight-flush: 5000, royal-flush-and-royal-match: 1000, seven-card-straight-flush-with-joker: 500,
         five-aces: 250, royal-flush: 50, straight-flush: 20, four-of-a-kind: 5}
